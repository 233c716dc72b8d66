/** Common Vietnamese words of several syllables, by subject. Model-written. */
export const VIETNAMESE_WORDS = `
việt_nam hà_nội hồ_chí_minh sài_gòn đà_nẵng hải_phòng cần_thơ trung_quốc nhật_bản hàn_quốc hoa_kỳ ấn_độ thái_lan triều_tiên đài_loan
châu_á châu_âu châu_phi châu_mỹ đông_nam_á liên_hợp_quốc tây_ban_nha hà_lan ba_lan

chính_phủ chính_trị chính_sách chính_quyền nhà_nước quốc_hội quốc_gia quốc_tế quốc_phòng thủ_tướng tổng_thống chủ_tịch bộ_trưởng thứ_trưởng
bí_thư đại_biểu đại_hội đại_diện đại_sứ ủy_ban hội_đồng hội_nghị hội_thảo hiệp_hội hiệp_định nhân_dân công_dân người_dân dân_tộc dân_chủ
dân_số dân_cư cộng_hòa cộng_sản cộng_đồng xã_hội chủ_nghĩa cách_mạng độc_lập tự_do hòa_bình chủ_quyền lãnh_đạo lãnh_thổ biên_giới ngoại_giao
bầu_cử cử_tri nhiệm_kỳ trung_ương địa_phương cơ_quan tổ_chức cán_bộ công_chức viên_chức hành_chính thủ_tục hồ_sơ giấy_tờ giấy_phép văn_bản
nghị_định nghị_quyết quyết_định thông_tư quy_định quy_hoạch quy_trình quy_mô quy_chế hiến_pháp pháp_luật pháp_lý luật_sư dự_thảo ban_hành
cải_cách chế_độ cơ_chế chủ_trương chỉ_đạo chức_năng thẩm_quyền quyền_lợi quyền_lực nghĩa_vụ trách_nhiệm nhiệm_vụ đất_nước tổ_quốc thế_giới
toàn_cầu khu_vực nước_ngoài trong_nước quân_đội quân_sự chiến_tranh chiến_sĩ chiến_dịch chiến_đấu chiến_lược chiến_thắng chiến_trường bộ_đội
hải_quân vũ_khí tên_lửa hạt_nhân lực_lượng tấn_công khủng_bố xung_đột đàm_phán biểu_tình an_ninh an_toàn trật_tự công_an cảnh_sát tòa_án
vụ_án bị_cáo bị_can tội_phạm hình_sự dân_sự điều_tra xét_xử khởi_tố truy_tố kiểm_sát thanh_tra vi_phạm xử_lý xử_phạt tham_nhũng hối_lộ lừa_đảo
ma_túy buôn_lậu nạn_nhân đối_tượng hành_vi bằng_chứng tố_cáo khiếu_nại tranh_chấp bồi_thường đền_bù bản_án nghi_phạm bắt_giữ liệt_sĩ

kinh_tế kinh_doanh kinh_phí doanh_nghiệp doanh_nhân doanh_thu doanh_số công_ty tập_đoàn giám_đốc thị_trường thương_mại thương_hiệu tài_chính
tài_sản tài_khoản tài_trợ ngân_hàng ngân_sách tín_dụng lãi_suất lạm_phát tiền_tệ tỷ_giá chứng_khoán cổ_phiếu cổ_phần cổ_đông trái_phiếu
đầu_tư nhà_đầu_tư dự_án lợi_nhuận lợi_ích chi_phí chi_tiêu thu_nhập tiền_lương giá_cả giá_trị hàng_hóa mặt_hàng sản_phẩm sản_xuất sản_lượng
xuất_khẩu nhập_khẩu hải_quan dịch_vụ khách_hàng tiêu_dùng tiêu_thụ mua_bán mua_sắm buôn_bán bán_lẻ cửa_hàng siêu_thị giao_dịch giao_hàng
đơn_hàng thanh_toán hóa_đơn hợp_đồng hợp_tác hợp_tác_xã đối_tác cạnh_tranh tăng_trưởng phát_triển khủng_hoảng suy_thoái bảo_hiểm bảo_hành
quảng_cáo khuyến_mãi bất_động_sản công_nghiệp nông_nghiệp nông_dân nông_thôn nông_sản thủy_sản hải_sản chăn_nuôi thu_hoạch phân_bón ngư_dân
lao_động công_nhân nhân_viên nhân_lực nhân_sự việc_làm làm_việc làm_ăn công_việc công_tác nghề_nghiệp thất_nghiệp tuyển_dụng công_đoàn
nhà_máy xí_nghiệp nguyên_liệu vật_liệu nhiên_liệu năng_lượng năng_suất xăng_dầu dầu_khí điện_lực thủy_điện khai_thác chế_biến cung_cấp
phân_phối nhu_cầu chất_lượng số_lượng khối_lượng tư_nhân sở_hữu kế_toán đấu_thầu nhà_thầu tiết_kiệm hội_nhập chỉ_số tỷ_lệ tỉ_lệ rủi_ro

y_tế y_học y_tá y_khoa bác_sĩ bác_sỹ bệnh_viện bệnh_nhân bệnh_tật dịch_bệnh đại_dịch sức_khỏe điều_trị điều_dưỡng phẫu_thuật cấp_cứu
xét_nghiệm chẩn_đoán triệu_chứng ung_thư tiểu_đường huyết_áp tim_mạch vi_khuẩn vi_rút vắc_xin tiêm_chủng lây_nhiễm tử_vong cơ_thể tế_bào
dinh_dưỡng thực_phẩm vệ_sinh chăm_sóc phòng_khám thuốc_lá mang_thai tâm_lý tâm_thần thần_kinh khuyết_tật ngộ_độc cách_ly miễn_dịch hô_hấp

giáo_dục giáo_viên giáo_sư giảng_viên giảng_dạy học_sinh học_tập học_phí học_bổng học_viện học_viên sinh_viên đại_học cao_đẳng trung_học
tiểu_học mầm_non phổ_thông trường_học nhà_trường hiệu_trưởng phụ_huynh thí_sinh kỳ_thi tuyển_sinh tốt_nghiệp đào_tạo du_học tiến_sĩ thạc_sĩ
kiến_thức kỹ_năng kỹ_thuật kỹ_sư trình_độ chương_trình thư_viện khoa_học nhà_khoa_học nghiên_cứu thí_nghiệm thử_nghiệm lý_thuyết phương_pháp
toán_học vật_lý hóa_học sinh_học triết_học địa_lý công_nghệ thông_tin dữ_liệu số_liệu tài_liệu máy_tính máy_móc phần_mềm điện_thoại điện_tử
di_động ứng_dụng thiết_bị thiết_kế hệ_thống màn_hình trí_tuệ nhân_tạo trực_tuyến viễn_thông kết_nối bảo_mật người_dùng tính_năng phiên_bản
tự_động vũ_trụ vệ_tinh hành_tinh chuyên_gia chuyên_môn chuyên_nghiệp thống_kê khảo_sát phân_tích mô_hình cấu_trúc sáng_tạo

văn_hóa văn_học văn_minh văn_phòng nghệ_thuật nghệ_sĩ ca_sĩ nhạc_sĩ họa_sĩ ca_khúc bài_hát âm_nhạc âm_thanh điện_ảnh bộ_phim đạo_diễn
diễn_viên biểu_diễn sân_khấu khán_giả tác_giả tác_phẩm nhà_văn nhà_thơ nhà_báo tiểu_thuyết câu_chuyện nhân_vật hình_ảnh báo_chí phóng_viên
truyền_hình truyền_thông truyền_thống tạp_chí tin_tức bạn_đọc xuất_bản phỏng_vấn dư_luận lịch_sử di_tích di_sản bảo_tàng lễ_hội tôn_giáo
phật_giáo nhà_thờ phong_tục ngôn_ngữ tiếng_việt tiếng_anh giải_trí giải_thưởng thời_trang triển_lãm du_lịch du_khách khách_sạn nhà_hàng
ẩm_thực món_ăn thức_ăn cà_phê trái_cây thể_thao bóng_đá cầu_thủ đội_tuyển đội_bóng trận_đấu thi_đấu giải_đấu mùa_giải vô_địch huấn_luyện_viên
vận_động_viên câu_lạc_bộ trọng_tài huy_chương chung_kết bàn_thắng đối_thủ hâm_mộ trò_chơi nổi_tiếng ngôi_sao

thành_phố thị_trấn thị_xã thủ_đô đô_thị trung_tâm quê_hương địa_bàn địa_chỉ địa_điểm giao_thông vận_tải vận_chuyển hành_khách tài_xế lái_xe
ô_tô xe_máy xe_buýt xe_đạp xe_tải máy_bay sân_bay hàng_không đường_sắt đường_phố con_đường cao_tốc quốc_lộ phương_tiện tai_nạn xây_dựng
công_trình công_trường công_viên công_cộng thi_công hạ_tầng cơ_sở kiến_trúc nhà_ở nhà_cửa căn_hộ chung_cư đất_đai diện_tích mặt_bằng
môi_trường ô_nhiễm khí_hậu thời_tiết nhiệt_độ không_khí thiên_nhiên tự_nhiên thiên_tai lũ_lụt hạn_hán động_đất tài_nguyên sinh_thái động_vật
thực_vật rác_thải nước_thải chất_thải hóa_chất trái_đất mặt_trời đồng_bằng đại_dương bờ_biển miền_bắc miền_nam miền_trung bảo_tồn ánh_sáng

con_người mọi_người cá_nhân gia_đình cha_mẹ bố_mẹ vợ_chồng con_cái con_gái con_trai anh_em chị_em ông_bà bà_con trẻ_em phụ_nữ đàn_ông đàn_bà
cô_gái thanh_niên tuổi_trẻ bạn_bè người_thân người_lớn người_yêu hàng_xóm đồng_nghiệp đồng_chí đồng_bào đồng_đội thành_viên thế_hệ hôn_nhân
kết_hôn ly_hôn đám_cưới tình_yêu tình_cảm tình_nguyện hạnh_phúc cuộc_sống cuộc_đời đời_sống sinh_hoạt sinh_sống số_phận tinh_thần tâm_hồn
cảm_giác cảm_xúc cảm_thấy cảm_ơn niềm_tin hy_vọng hi_vọng ước_mơ mong_muốn suy_nghĩ ý_kiến ý_nghĩa ý_tưởng ý_thức ý_định quan_điểm tư_tưởng
thái_độ đạo_đức thói_quen kinh_nghiệm trải_nghiệm kỷ_niệm nước_mắt trái_tim quần_áo từ_thiện hoàn_cảnh lo_lắng hài_lòng thất_vọng vui_vẻ

thời_gian thời_điểm thời_kỳ thời_đại thời_hạn giai_đoạn thế_kỷ tương_lai quá_khứ hiện_tại hiện_đại hôm_nay hôm_qua ngày_mai quá_trình
không_gian vị_trí khoảng_cách phạm_vi lĩnh_vực bộ_phận đơn_vị thành_phần vấn_đề sự_kiện sự_việc sự_thật sự_nghiệp sự_cố vụ_việc trường_hợp
tình_hình tình_trạng tình_huống hiện_tượng hiện_trường thực_tế điều_kiện nguyên_nhân nguyên_tắc lý_do kết_quả hậu_quả hiệu_quả mục_tiêu
mục_đích kế_hoạch giải_pháp biện_pháp phương_án nội_dung hình_thức đặc_điểm yếu_tố tiêu_chuẩn mức_độ tốc_độ khả_năng năng_lực tiềm_năng
cơ_hội nguy_cơ thách_thức khó_khăn áp_lực vai_trò quan_hệ xu_hướng phong_trào phong_cách dấu_hiệu danh_sách con_số câu_hỏi chi_tiết
thành_công thành_tích thất_bại thiệt_hại ảnh_hưởng tác_động tác_dụng hoạt_động hành_động hành_trình nỗ_lực sức_mạnh bí_mật chủ_đề

thực_hiện tiến_hành triển_khai áp_dụng sử_dụng quản_lý điều_hành điều_chỉnh điều_khiển kiểm_tra kiểm_soát giám_sát theo_dõi đánh_giá
xác_định xác_nhận khẳng_định nhận_định nhận_xét nhận_thức kết_luận chứng_minh giải_thích giải_quyết giải_phóng trả_lời trao_đổi thảo_luận
trình_bày phát_biểu phát_hiện phát_hành tuyên_bố tuyên_truyền công_bố công_khai công_nhận thông_báo thông_qua báo_cáo cảnh_báo dự_báo dự_kiến
đề_nghị đề_xuất kiến_nghị yêu_cầu đòi_hỏi kêu_gọi hướng_dẫn tư_vấn giới_thiệu chia_sẻ hỗ_trợ giúp_đỡ ủng_hộ phục_vụ bảo_vệ bảo_đảm đảm_bảo
tham_gia tham_dự tham_quan phối_hợp kết_hợp liên_quan liên_kết liên_hệ liên_lạc liên_minh tiếp_tục tiếp_cận tiếp_nhận tiếp_xúc bắt_đầu
kết_thúc hoàn_thành hoàn_thiện chuẩn_bị thành_lập hình_thành xuất_hiện tồn_tại thay_đổi thay_thế biến_đổi chuyển_đổi đổi_mới cải_thiện
nâng_cao nâng_cấp tăng_cường mở_rộng thúc_đẩy khuyến_khích thu_hút thu_hồi tập_trung duy_trì hạn_chế khắc_phục phục_hồi sửa_chữa sửa_đổi
bổ_sung lựa_chọn tìm_kiếm tìm_hiểu xem_xét so_sánh quan_tâm quan_sát chú_ý lưu_ý chấp_nhận đồng_ý từ_chối phản_đối phản_ánh phản_ứng cho_phép
cho_biết đăng_ký cam_kết thỏa_thuận thống_nhất đáp_ứng đóng_góp thể_hiện biểu_hiện cố_gắng di_chuyển ra_đời ra_mắt qua_đời xảy_ra diễn_ra
trở_thành trở_nên trở_lại trở_về bao_gồm phụ_thuộc ngăn_chặn đấu_tranh hy_sinh ghi_nhận nói_chuyện gặp_gỡ chứng_kiến chứng_nhận tính_toán

quan_trọng nghiêm_trọng cần_thiết đặc_biệt cụ_thể cơ_bản chính_thức chính_xác chủ_yếu chủ_động trực_tiếp phù_hợp hợp_lý hợp_pháp tích_cực
tiêu_cực ổn_định bền_vững phổ_biến đơn_giản phức_tạp dễ_dàng rõ_ràng đầy_đủ đa_dạng phong_phú mạnh_mẽ nhanh_chóng nguy_hiểm hấp_dẫn thú_vị
tuyệt_vời bình_thường bất_ngờ thuận_lợi sẵn_sàng thường_xuyên liên_tục đầu_tiên cuối_cùng duy_nhất trung_bình tối_đa tối_thiểu tương_tự
khác_nhau khác_biệt công_bằng bình_đẳng tự_tin tự_hào nhiệt_tình thân_thiện khẩn_cấp kịp_thời lâu_dài hàng_đầu cao_cấp`;
